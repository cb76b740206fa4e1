# shellcheck shell=bash

_nmtdiff() {
    local current=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words

    # Bash splits --format=csv into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $option in
    -f | --format) words='text csv tsv json folded html' ;;
    --sort) words='delta committed reserved count' ;;
    --by) words='stack function' ;;
    --match) words='auto address symbol name' ;;
    --scale) words='B KB MB GB' ;;
    -n | --top) words='all' ;;
    -c | --category)
        words='Java_Heap Class Thread Code GC Compiler Internal Other Symbol Metaspace Arena_Chunk'
        ;;
    *)
        # With no reply, bash completes file names.
        [[ $current == -* ]] || return 0
        words='--format --top --all --category --grep --min --sort --stacks --by --match --scale
            --brief --quiet --vs --each --samples --interval --run --from --to --rss --memory-limit
            --max-growth --max-committed --fail-on-leak
            --strict --help --version'
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _nmtdiff nmtdiff
