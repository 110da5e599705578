package dev.workboard.delivery.check;

import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.node.config.Repository;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeMap;

/** Stands for all on which a result of the checks depends, apart from the files. The log stores it with each baseline. */
public final class SettingsDigest {
    private SettingsDigest() {}

    /** Returns the digest of the settings, followed by that of the runner's definition of the checks if there is one. */
    public static String of(Project project) {
        return of(project.settings()) + (project.definition() == null ? "" : ":" + project.definition());
    }

    /** Whether checks could still run as they did for a digest. While no runner is there, none is known to have changed its definition. */
    public static boolean isCurrent(String digest, Checks checks, String repository, Repository settings) {
        String[] parts = digest.split(":", 2);
        if (!parts[0].equals(of(settings))) {
            return false;
        }
        Set<String> offered = checks.definitions(repository);
        return parts.length == 1 || offered.isEmpty() || offered.contains(parts[1]);
    }

    private static String of(Repository settings) {
        return Sha256.hex(Json.MAPPER.writeValueAsBytes(Arrays.asList(
                settings.setup(),
                new TreeMap<>(settings.checks()),
                settings.checkSeconds(),
                settings.isolates(),
                settings.copy(),
                settings.reports(),
                settings.checksOn())));
    }
}
