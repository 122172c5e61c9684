"""Matrix games and trees whose payoffs or probabilities hold parameters or square roots."""
