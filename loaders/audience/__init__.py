"""Store what a history does not say: views, ratings and facts about people."""
