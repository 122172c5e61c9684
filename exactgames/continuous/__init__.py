"""Games in which each player holds a uniform hand from [0, 1], and the betting is a finite tree."""
