package dev.workboard.workers.isolation;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Hosts;
import dev.workboard.node.config.HostPattern;
import dev.workboard.workers.network.ApiKeys;
import dev.workboard.workers.network.Egress;
import dev.workboard.workers.network.EgressProxy;
import dev.workboard.workers.network.Origin;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connects one sandbox to Workboard's proxy, and says by which variables its programs find the way. */
final class SandboxNetwork implements Closeable {
    /** These ports lie above those that Linux hands out, and far from any that a test is likely to choose. */
    private static final int PROXY_PORT = 61_971;

    private static final int WORKBOARD_PORT = 61_972;

    private static final String LOOPBACK = "127.0.0.1";
    private static final String LISTENING = "0A";

    private final Map<String, String> variables = new TreeMap<>();
    private final SandboxFiles files;
    private @Nullable Egress egress;
    private EgressProxy.@Nullable Entrance entrance;
    private boolean open;

    SandboxNetwork(SandboxFiles files) {
        this.files = files;
    }

    /** Leaves the sandbox the machine's network. Only an agent with keys needs the proxy then, which adds them. */
    void share(EgressProxy proxy, ApiKeys keys, @Nullable String workboard) throws IOException {
        open = true;
        if (!keys.origins().isEmpty()) {
            EgressProxy.Entrance opened = enter(proxy, new Egress(any -> true, addressOf(workboard), keys), null);
            useProxy(((InetSocketAddress) opened.address()).getPort());
            if (keys.origins().stream().anyMatch(origin -> origin.address().isLoopback())) {
                variables.putAll(Map.of("no_proxy", "", "NO_PROXY", ""));
            }
        }
    }

    /** Serves a sandbox that has only a loopback of its own. A port of the machine's loopback that it may reach appears there at the same address. */
    void isolate(
            EgressProxy proxy,
            ApiKeys keys,
            @Nullable String workboard,
            Set<HostPattern> named,
            Predicate<HostPattern> further)
            throws IOException {
        HostPattern server = addressOf(workboard);
        Predicate<HostPattern> allowed = host -> named.stream().anyMatch(pattern -> pattern.includes(host));
        enter(
                proxy,
                new Egress(allowed.or(host -> !host.isLoopback() && further.test(host)), server, keys),
                files.outside("proxy"));
        useProxy(PROXY_PORT);
        List<String> forwarded = new ArrayList<>(List.of(LOOPBACK, Integer.toString(PROXY_PORT), ""));
        if (workboard != null && server != null && server.isLoopback()) {
            forwarded.addAll(List.of(server.host(), Integer.toString(WORKBOARD_PORT), server.toString()));
            variables.put(
                    "WORKBOARD_URL", workboard.replaceFirst("//[^/]+", "//" + server.host() + ":" + WORKBOARD_PORT));
        }
        for (HostPattern local : named.stream().filter(HostPattern::isLoopback).toList()) {
            for (int port : local.port() == HostPattern.EVERY_PORT ? listeningPorts() : List.of(local.port())) {
                for (String address : local.isLocalhost() ? List.of(LOOPBACK, "::1") : List.of(local.host())) {
                    forwarded.addAll(List.of(address, Integer.toString(port), local.host() + ":" + port));
                }
            }
        }
        files.addForwarder("proxy", forwarded);
    }

    private static @Nullable HostPattern addressOf(@Nullable String url) {
        return Origin.allIn(requireNonNullElse(url, ""))
                .map(Origin::address)
                .findFirst()
                .orElse(null);
    }

    private EgressProxy.Entrance enter(EgressProxy proxy, Egress rules, @Nullable Path socket) throws IOException {
        egress = rules;
        EgressProxy.Entrance opened = proxy.open(rules, socket);
        entrance = opened;
        if (opened.authorities().isPresent()) {
            Path bundle = files.write("authorities.pem", opened.authorities().get());
            EgressProxy.TRUST_VARIABLES.forEach(name -> variables.put(name, bundle.toString()));
        }
        return opened;
    }

    /** A tool's own variable outranks a proxy that its files name. Java reads none, so Maven and Gradle get options. */
    private void useProxy(int port) {
        Stream.of(
                        "http_proxy",
                        "https_proxy",
                        "HTTP_PROXY",
                        "HTTPS_PROXY",
                        "npm_config_proxy",
                        "npm_config_https_proxy",
                        "CARGO_HTTP_PROXY",
                        "YARN_HTTP_PROXY",
                        "YARN_HTTPS_PROXY")
                .forEach(name -> variables.put(name, "http://" + LOOPBACK + ":" + port));
        Stream.of("no_proxy", "NO_PROXY").forEach(name -> variables.put(name, "localhost,127.0.0.1,::1,0.0.0.0"));
        Stream.of("all_proxy", "ALL_PROXY").forEach(name -> variables.put(name, ""));
        String options = "-Dhttp.proxyHost=%s -Dhttp.proxyPort=%d -Dhttps.proxyHost=%1$s -Dhttps.proxyPort=%2$d"
                .formatted(LOOPBACK, port);
        variables.put("GRADLE_OPTS", options);
        variables.put(
                "MAVEN_OPTS",
                options
                        + " -Daether.connector.http.useSystemProperties=true -Daether.transport.apache.useSystemProperties=true");
    }

    private static List<Integer> listeningPorts() throws IOException {
        Set<Integer> ports = new TreeSet<>();
        for (Path table : Stream.of("tcp", "tcp6")
                .map(Path.of("/proc/net")::resolve)
                .filter(Files::exists)
                .toList()) {
            Files.readAllLines(table).stream()
                    .map(line -> line.strip().split("\\s+"))
                    .filter(columns -> columns[3].equals(LISTENING))
                    .forEach(columns ->
                            ports.add(Integer.parseInt(columns[1].substring(columns[1].indexOf(':') + 1), 16)));
        }
        return List.copyOf(ports);
    }

    /** Adds the network's variables to a sandbox's others. */
    void addVariablesTo(Map<String, String> others) {
        variables.forEach((name, value) ->
                others.merge(name, value, (own, ours) -> name.endsWith("_OPTS") ? own + " " + ours : ours));
    }

    Hosts contacted() {
        return open ? Hosts.reached(Hosts.ANY) : egress == null ? Hosts.NONE : egress.contacted();
    }

    @Override
    public void close() throws IOException {
        if (entrance != null) {
            entrance.closing().close();
        }
    }
}
