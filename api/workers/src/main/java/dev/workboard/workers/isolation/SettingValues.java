package dev.workboard.workers.isolation;

import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the URLs and paths in the value of a setting. */
final class SettingValues {
    /** A proxy may be given with no scheme, as {@code user:password@host:port}. */
    private static final Pattern SIGN_IN =
            Pattern.compile("(?<=://)[^\\s/\"<>]+@|(?<![^\\s=\"'>])[\\w.%+\\\\-]+:[^\\s/\"'<>]+@");

    private static final Pattern PATH = Pattern.compile("(?:(?<![^\\s=\"'>,])|(?<=file://))/[^\\s\"'<>,]+");

    private SettingValues() {}

    /** Removes the user and the password from each URL. */
    static String withoutCredentials(String text) {
        return SIGN_IN.matcher(text).replaceAll("");
    }

    /** Returns the absolute paths, such as that of a certificate or of a mirror on this machine. */
    static Stream<Path> pathsIn(String text) {
        return PATH.matcher(text).results().map(path -> Path.of(path.group()));
    }
}
