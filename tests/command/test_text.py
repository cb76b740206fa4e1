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


class Remarks(Case):
    def test_any_brackets_may_follow_the_sizes_of_total(self):
        for remark in (" (note)", "(note)", "（备注）", " （备注）", "（约 1 GB）", "【note】"):
            report = f"Total: reserved=900KB{remark}, committed=500KB {remark}\n- Other (reserved=900KB, committed=500KB)\n(mmap: reserved=900KB, committed=500KB)\n"
            with self.subTest(remark):
                total = one(self.rows(save(report)), level="total")
                self.assertEqual((total["reserved_after"], total["committed_after"]), (900 * KB, 500 * KB))

    def test_a_remark_hides_no_delta(self):
        report = ("Total: reserved=900KB +70KB（备注）, committed=500KB（备注） +60KB\n"
                  "- Other (reserved=900KB +70KB（备注）, committed=500KB +60KB（备注）)\n(mmap: reserved=900KB +70KB, committed=500KB +60KB)\n")
        for level in ("total", "category"):
            row = one(self.rows(save(report)), level=level)
            self.assertEqual((row["reserved_delta"], row["committed_delta"]), (70 * KB, 60 * KB))
