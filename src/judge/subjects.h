/* The table of subjects: where the memory of each is found, and how much of it is a suspect. */
#ifndef NMT_JUDGE_SUBJECTS_H
#define NMT_JUDGE_SUBJECTS_H

#include "judge/verdict.h"

#define BY_RESIDENT "--fail-on-leak=resident=SIZE"
#define BY_HEAP "--fail-on-leak=Java_Heap=SIZE"

enum {
    MAX_SUBJECT_CATEGORIES = 4,
    MAX_SUBJECT_FRAMES = 3
};

typedef struct {
    const char *name;

    /* Where its memory is. Total, which is 0, ends a list of categories. */
    Id categories[MAX_SUBJECT_CATEGORIES];
    Id followers[MAX_SUBJECT_CATEGORIES]; /* these grow along with it, by up to half as much */
    Id within; /* a category that it has a share of, which one of the next three tells */
    Kind kind;
    const char *frames[MAX_SUBJECT_FRAMES + 1];
    bool (*looks_like)(const Verdicts *all, const Growth *category); /* where no frame has a name */
    Part part; /* of the breakdown, which stands for its categories where there is no NMT */
    /* For memory outside the categories. NULL if the input does not show it. */
    const Node *(*find)(const Verdicts *all);

    Amount least;        /* less than this is not notable */
    Amount suspect_from; /* 0 if its growth alone never makes it a suspect */
    Amount usual;        /* in a snapshot, more is a suspect; 0 if none is */
    void (*adjust)(const Verdicts *all, Verdict *verdict); /* where sizes alone do not decide */
    Rank rank;
    bool is_bounded; /* so growing does not make it a suspect */

    bool names_site; /* its call sites say more than its name */
    bool is_outside_nmt;

    /* The option that judges it, if the default gate never does. */
    const char *gated_by;
    const char *gate_name; /* in the gate's messages, if not name */
} SubjectInfo;

extern const SubjectInfo subject_table[SUBJECT_COUNT];

#endif
