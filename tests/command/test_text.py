"""Dates, remarks and encodings that are easy to misread."""
from support import KB, Case, one, run, save, summary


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


class Utf16(Case):
    FORMS = {"thread": 'Full thread dump A VM (21):\n\n"{}" #1 prio=5 tid=0x1 nid=0x2 runnable [0x1000]\nJNI global refs: 16\n',
             "class": " num #instances #bytes class name\n 1: 10 320 a.{}\nTotal 10 320\n",
             "file": "1000-2000 r--s 0 fe:00 1 /data/{}\nRss: 4 kB\n7000-8000 rw-p 0 00:00 0 [stack]\nRss: 4 kB\n"}

    def each_form(self, name, prefix=""):
        for title, form in self.FORMS.items():
            for encoding in ("utf-16-le", "utf-16-be"):
                for end in ("\n", "\r\n"):
                    content = "".join(prefix + line + end for line in form.format(name).splitlines())
                    yield (title, encoding, end), content, save(("\ufeff" + content).encode(encoding))

    def test_a_name_that_loses_bytes_gets_a_warning(self):
        # In UTF-16, 上 has the byte of an LF, 不 that of a CR, and 一 a NUL.
        for name in ("café-1", "上传-1", "x不", "一x", "订单", "x\U0001f600"):
            for title, _, path in self.each_form(name):
                with self.subTest(title, name=name):
                    self.assertRegex(run(path).stderr, "warning: .*UTF-16")

    def test_an_ascii_name_gets_none(self):
        for prefix in ("", "订单 | "):
            for title, content, path in self.each_form("upload", prefix):
                # In big-endian order, the line end before such a prefix looks like half a character.
                if prefix == "" or title[1] == "utf-16-le":
                    with self.subTest(title, prefix=prefix):
                        self.assertEqual(self.rows("--all", path), self.rows("--all", save(content)))
