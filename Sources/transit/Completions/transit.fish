# fish completion for transit. The program itself knows what may follow.
function __transit_complete
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l before (commandline --current-process --cut-at-cursor --tokenize)
    set -l word (string unescape -- "$typed")
    set -l lines (transit complete -- $before[2..] "$word" 2>/dev/null)
    switch "$lines[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
        case choices
            string join \n -- $lines[2..]
    end
end

complete --command transit --no-files --keep-order --arguments '(__transit_complete)'
