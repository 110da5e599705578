package dev.workboard.workers.isolation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Says why bubblewrap does not work on a machine, and what would cure that. */
final class BubblewrapTrouble {
    private BubblewrapTrouble() {}

    static String missing() {
        return System.getProperty("os.name").equals("Linux")
                ? "bwrap, of the package bubblewrap, is not on the PATH. Install that package"
                : "bubblewrap runs only on Linux";
    }

    /** @param root the root of the file system, below which the kernel's settings are read */
    static String explain(String complaint, String program, Path root) {
        return "bubblewrap does not work here (" + complaint + "). " + cause(complaint, program, root);
    }

    private static String cause(String complaint, String program, Path root) {
        if (setting(root, "user/max_user_namespaces").equals("0")) {
            return "The kernel allows no user namespace. As root, run: sysctl -w user.max_user_namespaces=15000";
        }
        if (setting(root, "kernel/unprivileged_userns_clone").equals("0")) {
            return "The kernel allows only root a user namespace. As root, run: sysctl -w kernel.unprivileged_userns_clone=1";
        }
        if (setting(root, "kernel/apparmor_restrict_unprivileged_userns").equals("1")
                || complaint.matches("(?s).*(setting up uid map: Permission denied|Failed RTM_NEWADDR).*")) {
            return "AppArmor denies it a user namespace, as it does on Ubuntu since 24.04. As root, write the line \"abi <abi/4.0>, profile bwrap "
                    + program
                    + " flags=(unconfined) { userns, }\" into /etc/apparmor.d/bwrap, and run: apparmor_parser -r /etc/apparmor.d/bwrap";
        }
        return Files.exists(root.resolve(".dockerenv")) || Files.exists(root.resolve("run/.containerenv"))
                ? "This container may not make namespaces. Start it with --security-opt for seccomp=unconfined, apparmor=unconfined and systempaths=unconfined"
                : "It needs user namespaces, which a service's RestrictNamespaces or a security module may forbid";
    }

    private static String setting(Path root, String name) {
        try {
            return String.join("", Files.readAllLines(root.resolve("proc/sys").resolve(name)));
        } catch (IOException unknownToThisKernel) {
            return "";
        }
    }
}
