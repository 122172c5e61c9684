-- A bound holds against every mixture exactly if it holds against every single choice.

instance (choices x) : Decidable (IsMixture choices x) := by unfold IsMixture; infer_instance

abbrev HasShape (A : List (List Rat)) (R C : List String) : Prop :=
  A.length = R.length ∧ ∀ row ∈ A, row.length = C.length

@[simp] theorem dot_nil (a) : dot a [] = 0 := by cases a <;> rfl
@[simp] theorem nil_dot (a) : dot [] a = 0 := rfl
@[simp] theorem dot_cons (a as b bs) : dot (a :: as) (b :: bs) = a * b + dot as bs := rfl
attribute [local simp] Rat.zero_mul Rat.mul_zero Rat.one_mul Rat.zero_add Rat.add_zero

theorem dot_zeros (y : List Rat) (n) : dot y (List.replicate n 0) = 0 := by
  induction n generalizing y <;> cases y <;> simp_all [List.replicate_succ]

theorem dot_comm (a b : List Rat) : dot a b = dot b a := by
  induction a generalizing b <;> cases b <;> simp_all [Rat.mul_comm]

theorem exists_pure {w : List Rat} {e} (h : e ∈ w) :
    ∃ y : List Rat, (y.length = w.length ∧ (∀ p ∈ y, 0 ≤ p) ∧ y.sum = 1) ∧ dot y w = e := by
  induction h with
  | head w =>
    have : ∀ n, (List.replicate n (0 : Rat)).sum = 0 := fun n => by
      induction n <;> simp_all [List.replicate_succ]
    exact ⟨1 :: List.replicate w.length 0, by simp [this]; decide, by simp [dot_comm _ w, dot_zeros]⟩
  | tail _ _ ih => exact ih.elim fun y h => ⟨0 :: y, by simpa using h⟩

theorem mean_bound (s v : Rat) : ∀ y w : List Rat, y.length = w.length → (∀ p ∈ y, 0 ≤ p) →
    (∀ e ∈ w, 0 ≤ s * (e - v)) → 0 ≤ s * (dot y w - v * y.sum)
  | [], _, _, _, _ => by simp [Rat.sub_self]
  | p :: y, e :: w, hl, hy, hw => by
    rw [List.forall_mem_cons] at hy hw
    have := Rat.add_nonneg (Rat.mul_nonneg hy.1 hw.1) (mean_bound s v y w (Nat.succ.inj hl) hy.2 hw.2)
    rwa [show s * (dot (p :: y) (e :: w) - v * (p :: y).sum) = p * (s * (e - v)) + s * (dot y w - v * y.sum) by
      rw [dot_cons, List.sum_cons]; grind only]

theorem bound_iff (s v : Rat) {C : List String} {w : List Rat} (hl : w.length = C.length) :
    (∀ y, IsMixture C y → 0 ≤ s * (dot y w - v)) ↔ ∀ e ∈ w, 0 ≤ s * (e - v) := by
  unfold IsMixture; rw [← hl]
  refine ⟨fun h e he => (exists_pure he).elim fun y hy => hy.2 ▸ h y hy.1, fun h y hy => ?_⟩
  simpa [hy.2.2, Rat.mul_one] using mean_bound s v y w hy.1 hy.2.1 h

def transpose (n : Nat) : List (List Rat) → List (List Rat)
  | [] => List.replicate n []
  | row :: A => List.zipWith List.cons row (transpose n A)

theorem length_transpose {n} {A : List (List Rat)} (h : ∀ row ∈ A, row.length = n) :
    (transpose n A).length = n := by
  induction A <;> simp_all [transpose]

theorem expected_attach (p : Rat) (x) : ∀ (row y : List Rat) (B : List (List Rat)), row.length = B.length →
    expected (List.zipWith List.cons row B) y (p :: x) = p * dot row y + expected B y x
  | [], _, [], _ => by simp [expected]
  | _ :: _, [], _ :: _, _ => by simp [expected]
  | a :: row, q :: y, b :: B, h => by
    have := expected_attach p x row y B (Nat.succ.inj h)
    simp only [expected, List.zipWith_cons_cons, List.map_cons, dot_cons] at this ⊢
    rw [this]; grind only

theorem expected_transpose {n} (y) : ∀ (A : List (List Rat)) (x), (∀ row ∈ A, row.length = n) →
    expected A x y = expected (transpose n A) y x
  | [], _, _ => by simp [expected, transpose, dot_zeros]
  | _ :: _, [], _ => by simp [expected, List.map_const', dot_zeros]
  | row :: A, p :: x, h => by
    rw [List.forall_mem_cons] at h
    rw [transpose, expected_attach _ _ _ _ _ (by rw [length_transpose h.2, h.1]), ← expected_transpose y A x h.2]
    rfl

theorem earns_iff {A R C} (h : HasShape A R C) (v x) :
    (∀ y, IsMixture C y → expected A x y ≥ v) ↔ ∀ c ∈ transpose C.length A, v ≤ dot c x := by
  have := bound_iff 1 v (C := C) (w := (transpose C.length A).map (dot · x)) (by simp [length_transpose h.2])
  simp only [Rat.one_mul, ← Rat.le_iff_sub_nonneg, List.forall_mem_map] at this
  simp only [expected_transpose _ A x h.2]; exact this

theorem pays_iff {A R C} (h : HasShape A R C) (v y) :
    (∀ x, IsMixture R x → expected A x y ≤ v) ↔ ∀ row ∈ A, dot row y ≤ v := by
  have := bound_iff (-1) v (C := R) (w := A.map (dot · y)) (by simp [h.1])
  simpa only [Rat.neg_mul, Rat.one_mul, Rat.neg_sub, ← Rat.le_iff_sub_nonneg, List.forall_mem_map, expected] using this
