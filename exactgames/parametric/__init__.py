"""Linear programmes whose coefficients hold parameters: splits the parameters' range into cases, each with formulas."""
