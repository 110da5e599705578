package dev.workboard.node;

import static java.util.Objects.requireNonNullElse;

/** The version of this program, as its jar's manifest gives it. */
public final class Version {
    public static final String NUMBER =
            requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

    private Version() {}
}
