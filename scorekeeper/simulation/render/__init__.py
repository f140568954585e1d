"""A small ray-caster for tables with dice on them. Lengths are in die edges; z is up."""
