"""What teachers and authors do with a solution: play, check, grade, audit, explain, draw and generate."""
