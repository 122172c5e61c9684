"""Linear programmes whose coefficients hold parameters: splits the parameters' range into cases, each with formulas.

`ring` and `ordered` make polynomials that a tableau can pivot on. With one parameter, `sweep` moves along a `line`.
With several, `branches` splits on `atoms`, `prover` rules cases out, and `regions` tidies those that are left.
"""
