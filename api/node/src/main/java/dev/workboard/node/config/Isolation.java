package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/**
 * What isolated workers and checks get beyond their own folder.
 *
 * @param read files and folders that they may read, although they lie in a hidden place such as the home folder
 * @param write those that they may write
 * @param variables the names of variables that they inherit
 */
public record Isolation(List<String> read, List<String> write, List<String> variables) {
    static final Isolation NOTHING_MORE = new Isolation(List.of(), List.of(), List.of());

    public Isolation {
        read = requireNonNullElse(read, List.of());
        write = requireNonNullElse(write, List.of());
        variables = requireNonNullElse(variables, List.of());
        read.forEach(path -> Agent.requireAbsolute("read", String.valueOf(path)));
        write.forEach(path -> Agent.requireAbsolute("write", String.valueOf(path)));
    }
}
