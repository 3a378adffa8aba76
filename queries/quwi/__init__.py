"""QuWi: scores, the judgments behind them, and how they came about."""
