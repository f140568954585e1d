"""Videos of play with known truth: physics for the dice, the ray-caster for the pictures."""
