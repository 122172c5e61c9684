-- If the two payoffs add up to c in every cell, then so do their means.

theorem dot_map_sub {α} (c : Rat) (f : α → Rat) : ∀ (x : List Rat) (w : List α), x.length = w.length →
    dot x (w.map fun e => c - f e) = c * x.sum - dot x (w.map f)
  | [], _, _ => by simp [Rat.sub_self]
  | p :: x, e :: w, h => by
    simp only [List.map_cons, dot_cons, List.sum_cons, dot_map_sub c f x w (Nat.succ.inj h)]; grind only

theorem earns_the_rest {A B R C c v y} (h : HasShape A R C) (hB : B = A.map fun row => row.map fun a => c - a)
    (hy : IsMixture C y ∧ ∀ x, IsMixture R x → expected A x y ≤ v) :
    ∀ x, IsMixture R x → expected B x y ≥ c - v := by
  intro x hx
  have each : B.map (dot · y) = A.map fun row => c - dot row y := by
    rw [hB, List.map_map]
    refine List.map_congr_left fun row hr => ?_
    simpa [dot_comm y, hy.1.2.2, Rat.mul_one] using dot_map_sub c id y row (by rw [hy.1.1, h.2 row hr])
  have := hy.2 x hx
  rw [expected] at this ⊢
  rw [each, dot_map_sub c _ x A (by rw [hx.1, h.1]), hx.2.2]; grind only
