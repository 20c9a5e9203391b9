learning:
  database: learning.db
  first_review_days: 1
  desired_retention: 0.9
  maximum_interval_days: 36500
  parameters: []
  leech: {missed: 3, missed_in_a_row: 2, struggled_in_a_row: 4}
