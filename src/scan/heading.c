#include "scan/heading.h"

enum {
    LONGEST_DATE_LINE = 100,
    LONGEST_SUFFIX = 1000,
    LARGEST_PROCESS_ID = 999999999
};

static bool is_decoration(char c) {
    return !is_alphanumeric(c);
}

static bool ends_line(Slice rest, Slice suffix) {
    return slice_is_empty(rest) || (peek(suffix, 0) != ' ' && peek(rest, 0) == peek(suffix, 0));
}

/* Notes jcmd's "16793:", or a date with nothing but decoration around it. True for a date. */
static bool read_own_line(Heading *heading, Slice line, Slice suffix) {
    Slice rest = line;
    uint64_t number = 0;
    if (take_decimal(&rest, &number) && number <= LARGEST_PROCESS_ID && take(&rest, ":") &&
        ends_line(rest, suffix)) {
        heading->process_id = (Amount)number;
        return false;
    }
    Moment moment;
    take_while(&line, is_decoration);
    if (take_moment(&line, &moment)) {
        rest = line;
        take_while(&rest, is_decoration);
        if (slice_is_empty(rest) || ends_line(line, suffix)) {
            heading->time = moment;
            return true;
        }
    }
    return false;
}

/* Takes a prefix that differs from the model only in its numbers, such as times. */
static bool take_like(Slice *line, Slice model) {
    while (!slice_is_empty(model)) {
        if (is_digit(*model.at)) {
            take_while(&model, is_digit);
            if (slice_is_empty(take_while(line, is_digit))) {
                return false;
            }
        } else if (slice_is_empty(*line) || *line->at++ != *model.at++) {
            return false;
        }
    }
    return true;
}

void heading_clear(HeadingFinder *finder) {
    finder->heading = (Heading){.process_id = UNKNOWN};
    finder->log_time = (Moment){0};
    finder->earlier_time = (Moment){0};
    finder->prefix_has_time = false;
    finder->recent_count = 0;
}

/* A date has no three small letters in a row, as "Mar" and "Mon" have two. Most other lines do, and
 * this test is much faster than the search for a date. */
static bool has_word(Slice line) {
    size_t run = 0;
    while (run < 3 && !slice_is_empty(line)) {
        line.end--;
        run = *line.end >= 'a' && *line.end <= 'z' ? run + 1 : 0;
    }
    return run == 3;
}

static Slice recent_line(const HeadingFinder *finder, size_t number) {
    const char *text = finder->recent[number % RECENT_LINES];
    return (Slice){text, text + finder->lengths[number % RECENT_LINES]};
}

Slice heading_last_line(const HeadingFinder *finder) {
    return finder->recent_count > 0 ? recent_line(finder, finder->recent_count - 1) : slice_of("");
}

/* A size of 1 to 4 GB looks like epoch seconds, as under "cat memory.usage_in_bytes". */
static bool is_cgroup_figure(Slice line, Slice above) {
    return take_while(&line, is_digit).end == line.end &&
           (ends_with(above, "_in_bytes") || ends_with(above, "memory.current") ||
            ends_with(above, "memory.max") || ends_with(above, "memory.peak"));
}

void heading_note(HeadingFinder *finder, Slice line) {
    const size_t length = slice_length(line);
    if (!finder->prefix_has_time && length <= LONGEST_DATE_LINE && !has_word(line) &&
        !is_cgroup_figure(line, heading_last_line(finder))) {
        const Moment time = finder->heading.time;
        finder->times_seen += read_own_line(&finder->heading, line, (Slice){line.end, line.end});
        if (time.milliseconds != finder->heading.time.milliseconds ||
            time.kind != finder->heading.time.kind) {
            finder->earlier_time = time;
        }
    }
    if (starts_with(line, "Time: ") && slice_find(line, " elapsed time: ") != NULL) {
        finder->log_time = find_moment(line);
    }
    if (length <= RECENT_LINE_SIZE) {
        const size_t slot = finder->recent_count++ % RECENT_LINES;
        memcpy(finder->recent[slot], line.at, length);
        finder->lengths[slot] = length;
    }
}

/* The number in "... - 41:", but not in "sample 41:" or "09:41:". */
static Amount process_id_ending(Slice text) {
    Slice before = {text.at, slice_trim(text).end};
    if (!drop_suffix(&before, ":")) {
        return UNKNOWN;
    }
    Slice digits = take_last_while(&before, is_digit);
    const bool stands_alone = slice_is_empty(before) || drop_suffix(&before, "\"") ||
                              (drop_suffix(&before, " ") && !slice_is_empty(before) &&
                               !(before.end[-1] >= 'a' && before.end[-1] <= 'z'));
    uint64_t number = 0;
    return stands_alone && take_decimal(&digits, &number) && number <= LARGEST_PROCESS_ID
               ? (Amount)number
               : UNKNOWN;
}

/* A log event of many lines has its prefix on the first alone. That is the report's title, or one
 * of the two lines above it. This fills in what the heading lacks. */
static void read_event(const HeadingFinder *finder, Heading *heading) {
    Moment time = {0};
    size_t lines_read = 0;
    const size_t count = finder->recent_count;
    for (size_t i = count;
         i > 0 && count - i < RECENT_LINES && lines_read < 3 && time.kind == MOMENT_NONE; i--) {
        Slice line = recent_line(finder, i - 1);
        const char *title = slice_find(line, "Native Memory Tracking:");
        if (lines_read > 0 || title != NULL) {
            line.end = title != NULL ? title : line.end;
            time = find_moment(line);
            lines_read++;
            if (!is_known(heading->process_id) && (title != NULL || time.kind != MOMENT_NONE)) {
                heading->process_id = process_id_ending(line);
            }
        }
    }
    heading->time = moment_or(heading->time, time);
}

Heading heading_peek(const HeadingFinder *finder, Slice prefix, Slice suffix) {
    Heading heading = finder->heading;
    const Moment prefix_time = find_moment(prefix);
    if (!slice_is_empty(prefix) || finder->prefix_has_time) {
        /* A prefix that is only a time makes every blank line look like a date of its own. */
        heading.time = prefix_time.kind != MOMENT_NONE ? (Moment){0} : heading.time;
        const size_t count = finder->recent_count;
        for (size_t i = count > RECENT_LINES ? count - RECENT_LINES : 0; i < count; i++) {
            Slice line = recent_line(finder, i);
            if (take_like(&line, prefix)) {
                read_own_line(&heading, line, suffix);
            }
        }
    }
    heading.time = moment_or(moment_or(heading.time, finder->log_time), prefix_time);
    if (slice_is_empty(prefix)) {
        read_event(finder, &heading);
    } else {
        const Slice end = slice_is_empty(finder->record_end) ? suffix : finder->record_end;
        heading.time = moment_or(heading.time, find_moment(slice_head(end, LONGEST_SUFFIX)));
    }
    heading.time = moment_or(heading.time, finder->line_time);
    return heading;
}

Heading heading_take(HeadingFinder *finder, Slice prefix, Slice suffix) {
    const Heading heading = heading_peek(finder, prefix, suffix);
    heading_clear(finder);
    finder->prefix_has_time = find_moment(prefix).kind != MOMENT_NONE;
    return heading;
}

Heading heading_take_for_list(HeadingFinder *finder, Slice prefix, Slice suffix,
                              bool has_own_date) {
    const Moment kept = has_own_date ? finder->earlier_time : finder->heading.time;
    const Heading heading = heading_take(finder, prefix, has_own_date ? slice_of("") : suffix);
    finder->heading.time = slice_is_empty(prefix) ? kept : (Moment){0};
    return heading;
}
