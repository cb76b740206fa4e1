/* The table of accounts. */
#ifndef NMT_JUDGE_ACCOUNTS_H
#define NMT_JUDGE_ACCOUNTS_H

#include "judge/account.h"

extern const Account accounts[ACCOUNT_COUNT];

/* ACCOUNT_OTHER if no row has the category. */
AccountId account_of_category(Id category, bool is_graalvm);

Part part_of_category(const Sample *sample, Id category);

#endif
