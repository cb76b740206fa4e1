/* Gives text output its remarks, and fits it into 48 lines unless the user has asked for more. */
#ifndef NMT_VIEW_SCREEN_H
#define NMT_VIEW_SCREEN_H

#include "view/view.h"

/* Total and the categories always stay, since scripts read them. False when memory runs out. */
bool screen_fit(View *view);

#endif
