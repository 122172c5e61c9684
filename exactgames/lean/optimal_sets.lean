-- Two systems of linear conditions are equivalent if each condition is a combination of those in the other system.

def affine (form : List Int) (z : List Rat) : Rat := dot (form.map Int.cast) z

/-- The condition that form₀ + form₁ x₁ + ... + formₙ xₙ is 0, or is at least 0. -/
structure Condition where
  isEquation : Bool
  form : List Int

def Condition.Holds (f : Condition) (x : List Rat) : Prop :=
  0 ≤ affine f.form (1 :: x) ∧ (f.isEquation → affine f.form (1 :: x) = 0)

theorem scaled_iff {c a : Rat} (h : 0 < c) : (0 ≤ c * a ↔ 0 ≤ a) ∧ (c * a = 0 ↔ a = 0) :=
  ⟨⟨fun e => Rat.le_of_mul_le_mul_left (by simpa using e) h, Rat.mul_nonneg (Rat.le_of_lt h)⟩,
    by simp [Rat.mul_eq_zero, Rat.ne_of_gt h]⟩

def denominator (form : List Rat) : Nat := form.foldr (fun a d => a.den.lcm d) 1

/-- A condition with rational coefficients, times their least common denominator. -/
def Condition.of (isEquation : Bool) (form : List Rat) : Condition :=
  ⟨isEquation, form.map fun a => a.num * (denominator form / a.den : Nat)⟩

theorem Condition.of_holds (e form x) :
    (of e form).Holds x ↔ 0 ≤ dot form (1 :: x) ∧ (e → dot form (1 :: x) = 0) := by
  have common : 0 < denominator form ∧ ∀ a ∈ form, a.den ∣ denominator form := by
    induction form with
    | nil => exact ⟨Nat.one_pos, nofun⟩
    | cons a _ ih => exact ⟨Nat.lcm_pos a.den_pos ih.1, List.forall_mem_cons.2
        ⟨Nat.dvd_lcm_left .., fun b h => Nat.dvd_trans (ih.2 b h) (Nat.dvd_lcm_right ..)⟩⟩
  have scaled (d : Nat) (f : List Rat) (h : ∀ a ∈ f, a.den ∣ d) (z) :
      affine (f.map fun a => a.num * (d / a.den : Nat)) z = d * dot f z := by
    induction f generalizing z with
    | nil => simp [affine]
    | cons a f ih =>
      obtain ⟨⟨k, rfl⟩, h⟩ := List.forall_mem_cons.1 h
      have num : (a.num : Rat) = a * a.den := by
        rw [← Rat.div_mul_cancel (a := a.num) (b := a.den) (by simp [a.den_nz]), ← Rat.mkRat_eq_div, Rat.mkRat_self]
      cases z with
      | nil => simp [affine]
      | cons p z =>
        have ih := ih h z
        simp only [affine, List.map_cons, dot_cons] at ih ⊢
        rw [ih, Nat.mul_div_cancel_left _ a.den_pos, Rat.intCast_mul, num, Rat.intCast_natCast, Rat.natCast_mul]
        generalize (a.den : Rat) = d; generalize (k : Rat) = k; clear num; grind only
  simp only [Holds, of, scaled _ _ common.2, scaled_iff (Rat.natCast_pos.2 common.1)]

def combine (c : Int) : List Int → List Int → List Int
  | [], bs => bs
  | a :: as, bs => (c * a + bs.headD 0) :: combine c as bs.tail

theorem affine_combine (c a b z) : affine (combine c a b) z = c * affine a z + affine b z := by
  unfold affine
  induction a generalizing b z with
  | nil => simp [combine]
  | cons a as ih => cases b <;> cases z <;> simp [combine, ih] <;> grind only

-- For speed, a form is packed into one number, with its coefficients as the digits in a large base.

def pack (base : Nat) : List Int → Int
  | [] => 0
  | a :: as => a + base * pack base as

def weight : List Int → Nat
  | [] => 0
  | a :: as => a.natAbs + weight as

theorem pack_combine (base c a b) : pack base (combine c a b) = c * pack base a + pack base b := by
  induction a generalizing b with
  | nil => simp [combine, pack]
  | cons a as ih => cases b <;> simp [combine, pack, ih] <;> grind only

theorem weight_combine (c a b) : weight (combine c a b) ≤ c.natAbs * weight a + weight b := by
  induction a generalizing b with
  | nil => simp [combine, weight]
  | cons a as ih =>
    have := ih b.tail
    have := Int.natAbs_mul c a
    cases b <;> simp only [combine, weight, Nat.mul_add, List.tail, List.headD] at * <;> omega

theorem affine_of_pack {base} : ∀ {a} (z), weight a < base → pack base a = 0 → affine a z = 0
  | [], _, _, _ => rfl
  | _ :: _, [], _, _ => rfl
  | a :: as, _ :: z, small, zero => by
    rw [weight] at small; rw [pack] at zero
    have : a = 0 := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs (d := base)
      ⟨-pack base as, by rw [Int.mul_neg]; omega⟩ (by omega)
    subst this
    have rest : pack base as = 0 := (Int.mul_eq_zero.1 (by omega : base * pack base as = 0)).resolve_left (by omega)
    simpa [affine] using affine_of_pack (base := base) (a := as) z (by omega) rest

/-- Whole multiples of some known conditions, each of which is given by its place. -/
inductive Multiples
  | done
  | plus (place size : Nat) (rest : Multiples)
  | minus (place size : Nat) (rest : Multiples)

/-- The known condition in this place. The place past the last stands for 1 ≥ 0. -/
def known (K : List Condition) (place : Nat) : Condition := K.getD place ⟨false, [1]⟩

theorem known_holds {K : List Condition} {x} (h : ∀ f ∈ K, f.Holds x) (k) : (known K k).Holds x := by
  rw [known, List.getD_eq_getElem?_getD]
  cases e : K[k]? with
  | none => simp [Condition.Holds, affine]; decide
  | some f => exact h f (List.mem_of_getElem? e)

def Multiples.total (K : List Condition) : Multiples → List Int
  | done => []
  | plus k c rest => combine c (known K k).form (rest.total K)
  | minus k c rest => combine (-c) (known K k).form (rest.total K)

def Multiples.packed (K : List Condition) (base : Nat) : Multiples → Int
  | done => 0
  | plus k c rest => c * pack base (known K k).form + rest.packed K base
  | minus k c rest => -c * pack base (known K k).form + rest.packed K base

def Multiples.bound (K : List Condition) : Multiples → Nat
  | done => 0
  | plus k c rest | minus k c rest => c * weight (known K k).form + rest.bound K

/-- Tests that the multiples add up to `scale` times `form`. -/
def Multiples.give (K : List Condition) (base scale : Nat) (form : List Int) (m : Multiples) : Bool :=
  Nat.blt (scale * weight form + m.bound K) base && -scale * pack base form + m.packed K base == 0

theorem Multiples.affine_total {K base scale form} {m : Multiples} (ok : m.give K base scale form) (z) :
    affine (m.total K) z = scale * affine form z := by
  have both (m : Multiples) : pack base (m.total K) = m.packed K base ∧ weight (m.total K) ≤ m.bound K := by
    induction m with
    | done => exact ⟨rfl, Nat.le_refl _⟩
    | plus k c rest ih | minus k c rest ih =>
      exact ⟨by rw [total, pack_combine, ih.1, packed], Nat.le_trans (weight_combine ..) (by simpa [bound] using ih.2)⟩
  simp only [give, Bool.and_eq_true, Nat.blt_eq, beq_iff_eq] at ok
  have small := weight_combine (-scale) form (m.total K)
  rw [Int.natAbs_neg, Int.natAbs_natCast] at small
  have := affine_of_pack (base := base) (a := combine (-scale) form (m.total K)) z
    (by have := (both m).2; omega) (by rw [pack_combine, (both m).1, ok.2])
  rw [affine_combine, Rat.intCast_neg, Rat.intCast_natCast] at this
  clear both ok small; grind only

/-- An inequality may only be added, and only to prove an inequality. -/
def Multiples.allowed (K : List Condition) (isEquation : Bool) : Multiples → Bool
  | done => true
  | plus k c rest => ((known K k).isEquation || (!isEquation && Nat.blt 0 c)) && rest.allowed K isEquation
  | minus k _ rest => (known K k).isEquation && rest.allowed K isEquation

/-- The conditions that are used, as equations. -/
def Multiples.tight (K : List Condition) : Multiples → List Condition
  | done => []
  | plus k _ rest | minus k _ rest => ⟨true, (known K k).form⟩ :: rest.tight K

theorem total_holds {K : List Condition} {x e} (h : ∀ f ∈ K, f.Holds x) (m : Multiples) (ok : m.allowed K e) :
    Condition.Holds ⟨e, m.total K⟩ x ∧ (affine (m.total K) (1 :: x) = 0 → ∀ f ∈ m.tight K, f.Holds x) := by
  induction m with
  | done => simp [Multiples.total, Multiples.tight, Condition.Holds, affine]
  | minus k c rest ih =>
    simp only [Multiples.allowed, Bool.and_eq_true] at ok
    simpa [Multiples.total, Multiples.tight, Condition.Holds, affine_combine, (known_holds h k).2 ok.1] using ih ok.2
  | plus k c rest ih =>
    simp only [Multiples.allowed, Bool.and_eq_true, Bool.or_eq_true, Nat.blt_eq, Bool.not_eq_true'] at ok
    obtain ⟨equation | ⟨rfl, positive⟩, ok⟩ := ok
    · simpa [Multiples.total, Multiples.tight, Condition.Holds, affine_combine, (known_holds h k).2 equation] using ih ok
    · have positive : (0 : Rat) < c := Rat.natCast_pos.2 positive
      have term := Rat.mul_nonneg (Rat.le_of_lt positive) (known_holds h k).1
      obtain ⟨⟨others, _⟩, ih⟩ := ih ok
      simp only [Multiples.total, Multiples.tight, List.forall_mem_cons, affine_combine, Rat.intCast_natCast]
      refine ⟨⟨by rw [affine_combine]; exact Rat.add_nonneg term others, nofun⟩, fun zero => ?_⟩
      have both : c * affine (known K k).form (1 :: x) = 0 ∧ affine (rest.total K) (1 :: x) = 0 := by
        clear ih; grind only
      have := (Rat.mul_eq_zero.1 both.1).resolve_left (Rat.ne_of_gt positive)
      exact ⟨by simp [Condition.Holds, this], ih both.2⟩

/-- A condition, times the positive `scale`, is the total of the `multiples`. -/
structure Reason where
  scale : Nat
  multiples : Multiples

def follow (base : Nat) (K : List Condition) : List Condition → List Reason → Bool
  | [], _ => true
  | _, [] => false
  | f :: fs, r :: rs => Nat.blt 0 r.scale && r.multiples.allowed K f.isEquation &&
      r.multiples.give K base r.scale f.form && follow base K fs rs

theorem follow_holds {base} {K : List Condition} {x} (h : ∀ f ∈ K, f.Holds x) :
    ∀ {fs rs}, follow base K fs rs → ∀ f ∈ fs, f.Holds x
  | [], _, _ => nofun
  | f :: fs, r :: rs, ok => by
    simp only [follow, Bool.and_eq_true, Nat.blt_eq] at ok
    obtain ⟨⟨⟨positive, allowed⟩, gives⟩, rest⟩ := ok
    have total := (total_holds h _ allowed).1
    simp only [Condition.Holds, Multiples.affine_total gives, scaled_iff (Rat.natCast_pos.2 positive)] at total
    exact List.forall_mem_cons.2 ⟨total, follow_holds h rest⟩

-- The constraints of a theorem are repeated as data, whose meaning unfolds to the very words of the theorem.

def addScaled (c : Rat) : List Rat → List Rat → List Rat
  | [], bs => bs
  | a :: as, [] => (bif a.num.natAbs.beq 0 then 0 else c * a) :: addScaled c as []
  | a :: as, b :: bs => (bif a.num.natAbs.beq 0 then b else c * a + b) :: addScaled c as bs

theorem dot_addScaled (c a b z) : dot (addScaled c a b) z = c * dot a z + dot b z := by
  induction a generalizing b z with
  | nil => simp [addScaled]
  | cons a as ih =>
    cases b <;> cases z <;> simp [addScaled, ih, Bool.cond_eq_ite] <;> grind only

def unit (i : Nat) : List Rat := List.replicate i 0 ++ [1]

theorem dot_unit (i) (x : List Rat) : dot (unit i) x = x.getD i 0 := by
  induction i generalizing x <;> cases x <;> simp_all [unit, List.replicate_succ]

inductive Linear
  | number (c : Rat)
  | var (i : Nat)
  | times (c : Rat) (i : Nat)
  | neg (a : Linear)
  | add (a b : Linear)
  | sub (a b : Linear)

def Linear.at (x : List Rat) : Linear → Rat
  | number c => c
  | var i => x.getD i 0
  | times c i => c * x.getD i 0
  | neg a => -a.at x
  | add a b => a.at x + b.at x
  | sub a b => a.at x - b.at x

def Linear.form : Linear → List Rat
  | number c => [c]
  | var i => 0 :: unit i
  | times c i => addScaled c (0 :: unit i) []
  | neg a => addScaled (-1) a.form []
  | add a b => addScaled 1 b.form a.form
  | sub a b => addScaled (-1) b.form a.form

theorem Linear.dot_form (x) (a : Linear) : dot a.form (1 :: x) = a.at x := by
  induction a <;>
    simp [form, Linear.at, dot_addScaled, dot_unit, Rat.mul_one, Rat.neg_mul, Rat.sub_eq_add_neg, Rat.add_comm, *]

inductive Constraint
  | eq (a b : Linear)
  | ge (a b : Linear)
  | le (a b : Linear)

def Constraint.Holds (x : List Rat) : Constraint → Prop
  | eq a b => a.at x = b.at x
  | ge a b => a.at x ≥ b.at x
  | le a b => a.at x ≤ b.at x

def Constraint.condition : Constraint → Condition
  | eq a b => .of true (a.sub b).form
  | ge a b | le b a => .of false (a.sub b).form

def AllHold (x : List Rat) : List Constraint → Prop
  | [] => True
  | [c] => c.Holds x
  | c :: cs => c.Holds x ∧ AllHold x cs

theorem allHold_iff (x cs) : AllHold x cs ↔ ∀ f ∈ cs.map Constraint.condition, f.Holds x := by
  have one (c : Constraint) : c.Holds x ↔ c.condition.Holds x := by
    cases c <;> simp only [Constraint.Holds, Constraint.condition, Condition.of_holds, Linear.dot_form, Linear.at] <;>
      grind only
  fun_induction AllHold x cs <;> simp_all

/-- The conditions that n numbers are a mixture, at which each of the `forms` is at least 0. -/
def optimality (n : Nat) (forms : List (List Rat)) : List Condition :=
  .of true (-1 :: List.replicate n 1) :: ((List.range n).map (fun i => .of false (0 :: unit i)) ++ forms.map (.of false))

theorem optimality_iff {C : List String} {x : List Rat} (h : x.length = C.length) (forms) :
    (IsMixture C x ∧ ∀ f ∈ forms, 0 ≤ dot f (1 :: x)) ↔ ∀ f ∈ optimality C.length forms, f.Holds x := by
  have sum : ∀ x : List Rat, dot (List.replicate x.length 1) x = x.sum := fun x => by
    induction x <;> simp_all [List.replicate_succ]
  have signs : (∀ i ∈ List.range x.length, 0 ≤ x.getD i 0) ↔ ∀ p ∈ x, 0 ≤ p := by
    simp +contextual [List.forall_mem_iff_forall_getElem (l := x)]
  have one : 0 ≤ -1 * 1 + x.sum ∧ -1 * 1 + x.sum = 0 ↔ x.sum = 1 := by clear sum signs; grind only
  simp only [IsMixture, ← h, optimality, List.forall_mem_cons, List.forall_mem_append, List.forall_mem_map,
    Condition.of_holds, dot_cons, sum, dot_unit, Rat.zero_mul, Rat.zero_add, Bool.false_eq_true, false_imp_iff, and_true,
    true_and, true_imp_iff, signs, one, and_assoc, and_left_comm]

/-- `slackness` adds some conditions of optimality up to 0, so that each of them is an equation. With these, `forward`
proves the `constraints`, from which `backward` proves the conditions of optimality. -/
structure Description where
  constraints : List Constraint
  base : Nat
  slackness : Multiples
  forward : List Reason
  backward : List Reason

def Description.fits (d : Description) (K : List Condition) : Bool :=
  d.slackness.allowed K false && d.slackness.give K d.base 0 [] &&
    follow d.base (d.slackness.tight K ++ K) (d.constraints.map (·.condition)) d.forward &&
    follow d.base (d.constraints.map (·.condition)) K d.backward

theorem Description.exact (d : Description) {K} (ok : d.fits K) (x) :
    (∀ f ∈ K, f.Holds x) ↔ AllHold x d.constraints := by
  simp only [fits, Bool.and_eq_true] at ok
  obtain ⟨⟨⟨allowed, zero⟩, forward⟩, backward⟩ := ok
  rw [allHold_iff]
  refine ⟨fun h => follow_holds (List.forall_mem_append.2 ⟨?_, h⟩) forward, fun h => follow_holds h backward⟩
  exact (total_holds h _ allowed).2 (by simp [Multiples.affine_total zero])

theorem Description.ofRows (d : Description) {A R C} (h : HasShape A R C) (v x) (hx : x.length = R.length)
    (ok : d.fits (optimality R.length ((transpose C.length A).map (-v :: ·)))) :
    (IsMixture R x ∧ ∀ y, IsMixture C y → expected A x y ≥ v) ↔ AllHold x d.constraints := by
  have move (e : Rat) : 0 ≤ -v * 1 + e ↔ v ≤ e := by clear ok; grind only
  simp only [← d.exact ok, ← optimality_iff hx, earns_iff h, List.forall_mem_map, dot_cons, move]

theorem Description.ofColumns (d : Description) {A R C} (h : HasShape A R C) (v y) (hy : y.length = C.length)
    (ok : d.fits (optimality C.length (A.map (v :: addScaled (-1) · [])))) :
    (IsMixture C y ∧ ∀ x, IsMixture R x → expected A x y ≤ v) ↔ AllHold y d.constraints := by
  have move (e : Rat) : 0 ≤ v * 1 + (-1 * e + 0) ↔ e ≤ v := by clear ok; grind only
  simp only [← d.exact ok, ← optimality_iff hy, pays_iff h, List.forall_mem_map, dot_cons, dot_addScaled, nil_dot, move]
