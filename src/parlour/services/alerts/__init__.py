"""Turn alerts, which reach a closed page by Web Push."""
