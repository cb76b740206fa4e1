"""Dates, remarks and encodings that are easy to misread."""
from support import KB, Case, one, save, summary


class Times(Case):
    def test_a_word_in_capitals_after_a_time_is_no_zone(self):
        words = ["INFO", "DEBUG", "WARN", "ALERT", "POST", "MAIN", "TRACE"]
        log = "".join(f"2026-03-02 0{hour}:00:00 {word} Native Memory Tracking:\n{summary({'Other': 9000 * hour})}" for hour, word in enumerate(words, 1))
        self.assertEqual(one(self.rows(save(log)), level="category", category="Other")["bytes_per_hour"], 9000 * KB)

    def test_a_level_on_every_line_names_no_process(self):
        for form in ("2026-03-02 0{}:00:00 {:5} app: {}\n", "2026-03-02T0{}:00:00Z [{:5}] app: {}\n"):
            log = "".join(form.format(hour, ("INFO", "DEBUG")[hour % 2], line) for hour in range(1, 8) for line in summary({"Other": 9000 * hour}).splitlines())
            row = one(self.rows(save(log)), level="category", category="Other")
            self.assertEqual((row["bytes_per_hour"], row["committed_delta"]), (9000 * KB, 54000 * KB))
