package dev.workboard.workers.network;

import dev.workboard.domain.card.Hosts;
import dev.workboard.node.config.HostPattern;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one sandbox may reach, and what it has asked for so far. */
public final class Egress {
    private final Predicate<HostPattern> allowed;
    private final @Nullable HostPattern workboard;
    final ApiKeys keys;
    private Hosts contacted = Hosts.NONE;

    /** @param workboard Workboard's own address. It is always allowed, never recorded, and never given to the machine's proxy. */
    public Egress(Predicate<HostPattern> allowed, @Nullable HostPattern workboard, ApiKeys keys) {
        this.allowed = allowed;
        this.workboard = workboard;
        this.keys = keys;
    }

    /** Decides on a connection, and records a refusal. No name is looked up before this has said yes, so a lookup cannot carry data out. */
    boolean admits(HostPattern destination) {
        if (isWorkboard(destination)) {
            return true;
        }
        boolean admitted = destination.host().matches("[\\w.-]+|\\[[0-9a-f:.]+]") && allowed.test(destination);
        if (!admitted) {
            note(Hosts.refused(nameOf(destination).replaceAll("[^\\w.:\\[\\]-]", "?")));
        }
        return admitted;
    }

    /** Records that a connection has been made. */
    void reached(HostPattern destination) {
        if (!isWorkboard(destination)) {
            note(Hosts.reached(nameOf(destination)));
        }
    }

    private static String nameOf(HostPattern destination) {
        return destination.port() == 80 || destination.port() == 443 ? destination.host() : destination.toString();
    }

    boolean isWorkboard(HostPattern destination) {
        return workboard != null && workboard.includes(destination);
    }

    boolean hasKeyFor(HostPattern destination) {
        return keys.origins().stream().anyMatch(origin -> origin.address().includes(destination));
    }

    private synchronized void note(Hosts more) {
        contacted = contacted.plus(more);
    }

    public synchronized Hosts contacted() {
        return contacted;
    }
}
