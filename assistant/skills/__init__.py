"""Everything that the assistant can do. Direct steps and the planner call the same skills."""
