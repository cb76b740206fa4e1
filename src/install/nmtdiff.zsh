#compdef nmtdiff

_arguments -s -S \
    {-f+,--format=}'[output format]:format:(text csv tsv json folded html)' \
    {-n+,--top=}'[number of call sites to show]:number:(all)' \
    {-a,--all}'[also show unchanged rows and parts]' \
    '*'{-c+,--category=}'[show only this category]:category:(Java_Heap Class Thread Code GC Compiler Internal Other Symbol Metaspace Arena_Chunk)' \
    '--grep=[show only call sites with this text in a frame]:text:' \
    '--min=[hide rows that changed by less than this size]:size:' \
    '--sort=[column to sort by]:key:(delta committed reserved count)' \
    {-s,--stacks}'[print the stack of each call site]' \
    '--by=[one row per stack or per function]:grouping:(stack function)' \
    '--match=[how to pair call sites]:rule:(auto address symbol name)' \
    '--scale=[unit of sizes in text]:unit:(B KB MB GB)' \
    {-b,--brief}'[print only the findings and the breakdown]' \
    {-q,--quiet}'[print only the rows]' \
    '--vs[compare the runs before this option with those after it]' \
    '--each[print one row per process]' \
    '--samples[print one row per sample]' \
    '--interval=[time between reports that have no timestamp]:time:' \
    '--run=[which process of a log to use]:number:' \
    '--from=[start at this report or time]:number or time:' \
    '--to=[stop at this report or time]:number or time:' \
    '--rss=[RSS of the process, or before and after]:size:' \
    '--memory-limit=[memory limit of the container]:size:' \
    '*--max-growth=[fail if memory grew by more than this]:limit:' \
    '*--max-committed=[fail if the last report is above this size]:limit:' \
    '*--fail-on-leak=-[exit 1 on a leak, or 2 if it cannot tell]::limit:' \
    '--strict[treat any warning as an error]' \
    '(- *)'{-h,--help}'[print the help]' \
    '(- *)--version[print the version]' \
    '*:report:_files'
