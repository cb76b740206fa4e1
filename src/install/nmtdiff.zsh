#compdef nmtdiff

_arguments -s -S \
    {-f+,--format=}'[output format]:format:(text csv tsv json folded html)' \
    {-n+,--top=}'[call sites shown]:number:(all)' \
    {-a,--all}'[also unchanged rows, and parts]' \
    '*'{-c+,--category=}'[only these categories]:category:(Java_Heap Class Thread Code GC Compiler Internal Other Symbol Metaspace Arena_Chunk)' \
    '--grep=[only call sites with this text in a frame]:text:' \
    '--min=[leave out what moved less]:size:' \
    '--sort=[rank by]:key:(delta committed reserved count)' \
    {-s,--stacks}'[print every frame]' \
    '--by=[add up call sites by]:grouping:(stack function)' \
    '--match=[pair call sites by]:rule:(auto address symbol name)' \
    '--scale=[unit of sizes in text]:unit:(B KB MB GB)' \
    {-b,--brief}'[no rows, only the findings and the breakdown]' \
    {-q,--quiet}'[rows only]' \
    '--vs[the files after it are the runs of the other side]' \
    '--each[a row for each process]' \
    '--samples[a row for each sample]' \
    '--interval=[time between reports]:time:' \
    '--run=[which run to compare]:number:' \
    '--from=[first report of each run]:number or time:' \
    '--to=[last report of each run]:number or time:' \
    '--rss=[resident size, or before and after]:size:' \
    '--memory-limit=[limit of the container]:size:' \
    '*--max-growth=[limit on growth]:limit:' \
    '*--max-committed=[limit on the last report]:limit:' \
    '*--fail-on-leak=-[fail if a suspect is still growing]::limit:' \
    '--strict[any warning is an error]' \
    '(- *)'{-h,--help}'[print the help]' \
    '(- *)--version[print the version]' \
    '*:report:_files'
