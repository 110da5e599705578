package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Hosts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What isolated workers and checks get beyond their own folder, and how much they may use.
 *
 * @param read files and folders that they may read, although they lie in a hidden place such as the home folder
 * @param write those that they may write
 * @param variables the names of variables that they inherit
 * @param network further hosts that they may reach; or {@code any}, which gives them the machine's own network
 * @param processes how many processes and threads one sandbox may have
 * @param memoryMb how many MiB one sandbox may use; by default three quarters of the machine's
 */
public record Isolation(
        List<String> read,
        List<String> write,
        List<String> variables,
        List<String> network,
        Integer processes,
        @Nullable Integer memoryMb) {
    private static final int PROCESSES = 4096;
    private static final int LEAST = 64;

    static final Isolation NOTHING_MORE = new Isolation(List.of(), List.of(), List.of(), List.of(), PROCESSES, null);

    public Isolation {
        read = requireNonNullElse(read, List.of());
        write = requireNonNullElse(write, List.of());
        variables = requireNonNullElse(variables, List.of());
        network = requireNonNullElse(network, List.of());
        processes = requireNonNullElse(processes, PROCESSES);
        read.forEach(path -> Agent.requireAbsolute("read", String.valueOf(path)));
        write.forEach(path -> Agent.requireAbsolute("write", String.valueOf(path)));
        network.forEach(host -> HostPattern.parse(requireNonNullElse(host, "")));
        if (processes < LEAST || (memoryMb != null && memoryMb < LEAST)) {
            throw new IllegalArgumentException("processes and memoryMb are at least " + LEAST);
        }
    }

    public boolean opensNetwork() {
        return network.contains(Hosts.ANY);
    }

    public List<HostPattern> hosts() {
        return network.stream()
                .filter(host -> !host.equals(Hosts.ANY))
                .map(HostPattern::parse)
                .toList();
    }
}
