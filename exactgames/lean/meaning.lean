/-- `x` gives each of the `choices` a probability, in order. -/
def IsMixture (choices : List String) (x : List Rat) : Prop :=
  x.length = choices.length ∧ (∀ p ∈ x, 0 ≤ p) ∧ x.sum = 1

/-- The sum of the products aᵢ bᵢ. -/
def dot : List Rat → List Rat → Rat
  | a :: as, b :: bs => a * b + dot as bs
  | _, _ => 0

/-- The sum of xᵢ Aᵢⱼ yⱼ, which is the mean entry if `x` picks the row and `y` the column. -/
def expected (A : List (List Rat)) (x y : List Rat) : Rat :=
  dot x (A.map fun row => dot row y)

/-- `x` is a mixture of the rows that earns at least `value` against every mixture of the columns. -/
def RowOptimal (x : List Rat) : Prop :=
  IsMixture rows x ∧ ∀ y, IsMixture columns y → expected payoffs x y ≥ value

/-- `y` is a mixture of the columns that pays at most `value` against every mixture of the rows. -/
def ColumnOptimal (y : List Rat) : Prop :=
  IsMixture columns y ∧ ∀ x, IsMixture rows x → expected payoffs x y ≤ value
