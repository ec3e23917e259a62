"""Council Bridge, by Yehuda."""
