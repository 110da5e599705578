package dev.workboard.workers.isolation;

import dev.workboard.node.config.HostPattern;
import dev.workboard.workers.network.ApiKeys;
import dev.workboard.workers.network.Origin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a sandbox needs in order to reach its models. It is empty for a process that is no coding agent. */
final class ProviderAccess {
    /** The person's variables, and those that the agent's own settings add. */
    final Map<String, String> environment;

    final ApiKeys keys = new ApiKeys();
    final Set<HostPattern> hosts = new LinkedHashSet<>();

    /** The variables that the agent gets although they may be secret. Those that hold one of the {@link #keys} get its stand-in. */
    final Set<String> variables = new HashSet<>();

    final Set<Path> readable = new LinkedHashSet<>();

    /** Files of which the sandbox gets only a part, with that part's text. */
    final Map<Path, String> excerpts = new HashMap<>();

    ProviderAccess(Map<String, String> environment) {
        this.environment = new HashMap<>(environment);
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** Lets the sandbox reach the hosts that a text names. */
    List<Origin> allow(String addresses) {
        List<Origin> origins = Origin.allIn(addresses).toList();
        origins.forEach(origin -> hosts.add(origin.address()));
        return origins;
    }

    void allowHosts(List<String> names) {
        names.forEach(name -> hosts.add(new HostPattern(name, 443)));
    }

    void addKeyIn(String variable, List<Origin> origins) {
        variable(variable).ifPresent(key -> {
            keys.add(key, origins);
            variables.add(variable);
        });
    }

    void pass(String namePattern) {
        environment.keySet().stream().filter(name -> name.matches(namePattern)).forEach(variables::add);
    }
}
