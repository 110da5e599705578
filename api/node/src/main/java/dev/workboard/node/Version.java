package dev.workboard.node;

import static java.util.Objects.requireNonNullElse;

/** Which Workboard this is. */
public final class Version {
    public static final String NUMBER =
            requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

    private Version() {}
}
