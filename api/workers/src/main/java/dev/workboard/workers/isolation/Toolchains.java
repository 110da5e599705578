package dev.workboard.workers.isolation;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds what the programs on the {@code PATH} need in order to run, where that lies in a hidden place. A folder is
 * taken whole only if it is known to be an installation, since a program may also lie among private files.
 */
final class Toolchains {
    /** One of these shows that all of a folder is an installation: of conda, a JDK, Go or Maven. */
    private static final List<String> INSTALLATION_MARKERS =
            List.of("conda-meta/history", "lib/jvm.cfg", "pkg/tool", "bin/m2.conf");

    /** What belongs to the programs in any other {@code bin} folder, such as Node's, Python's or Gradle's. */
    private static final List<String> BESIDE_PROGRAMS = List.of("lib", "lib64", "libexec", "include", "pyvenv.cfg");

    private final Predicate<Path> hidden;
    private final Predicate<Path> forbidden;
    private final List<Path> homes;
    private final Set<Path> searched = new HashSet<>();
    private final Set<Path> needed = new LinkedHashSet<>();
    private final Set<Path> links = new LinkedHashSet<>();
    private final Set<Path> installations = new LinkedHashSet<>();

    /** @param forbidden the places that are neither searched nor taken */
    Toolchains(HostEnvironment host, Predicate<Path> hidden, Predicate<Path> forbidden) {
        this.hidden = hidden;
        this.forbidden = forbidden;
        homes = Stream.of(host.home(), host.accountHome())
                .flatMap(HostEnvironment::real)
                .toList();
        Pattern.compile(File.pathSeparator)
                .splitAsStream(host.environment().getOrDefault("PATH", ""))
                .map(Path::of)
                .forEach(this::addPrograms);
        Stream.of("JAVA_HOME", "GOROOT", "MAVEN_HOME")
                .flatMap(name -> Stream.ofNullable(host.environment().get(name)))
                .forEach(installation -> addPrograms(Path.of(installation, "bin")));
        // Programs on the PATH hand over to what lies here, and no link shows that.
        Stream.of(
                        host.folder("RUSTUP_HOME", ".rustup"),
                        host.folder("VOLTA_HOME", ".volta"),
                        host.folder("SDKMAN_DIR", ".sdkman").resolve("candidates/java"),
                        host.folder("UV_PYTHON_INSTALL_DIR", host.dataHome().resolve("uv/python")),
                        host.home().resolve(".tool-versions"))
                .forEach(this::need);
    }

    /** Returns the files and folders that must be readable. */
    Set<Path> needed() {
        return needed;
    }

    /** Returns the paths whose links must work, although what they lead to may be readable already. */
    Set<Path> links() {
        return links;
    }

    /** Returns the folders in which toolchains are installed. Such a folder may hold its tools' settings. */
    Set<Path> installations() {
        return installations;
    }

    private void need(Path path) {
        HostEnvironment.real(path).filter(forbidden.negate()).forEach(real -> {
            links.add(path);
            if (hidden.test(real)) {
                needed.add(real);
            }
        });
    }

    private void addPrograms(Path folder) {
        need(folder);
        HostEnvironment.real(folder)
                .filter(forbidden.negate())
                .filter(searched::add)
                .forEach(real -> {
                    if (hidden.test(real) && real.getParent() != null) {
                        addInstallation(real, real.getParent());
                    }
                    HostEnvironment.children(real).filter(Files::isSymbolicLink).forEach(this::addLinkedProgram);
                });
    }

    private void addInstallation(Path programs, Path top) {
        if (homes.contains(top)) {
            return;
        }
        if (programs.endsWith("shims")) {
            // A version manager, such as pyenv or asdf, picks one of its versions each time that a shim runs.
            need(top);
            Stream.concat(
                            HostEnvironment.children(top.resolve("versions")),
                            HostEnvironment.children(top.resolve("installs")).flatMap(HostEnvironment::children))
                    .forEach(version -> {
                        installations.add(version);
                        if (Files.isSymbolicLink(version)) {
                            addPrograms(version.resolve("bin"));
                        }
                    });
        } else if (programs.endsWith("node_modules/.bin")) {
            need(top);
        } else if ((programs.endsWith("bin") || programs.endsWith("condabin")) && !isCheckout(top)) {
            installations.add(top);
            BESIDE_PROGRAMS.forEach(part -> need(top.resolve(part)));
            // The folder ~/.local/share holds the data of all the person's programs, and their keyrings.
            if (!top.endsWith(".local")) {
                need(top.resolve("share"));
                if (INSTALLATION_MARKERS.stream().map(top::resolve).anyMatch(Files::exists)) {
                    need(top);
                }
            }
        }
    }

    private void addLinkedProgram(Path link) {
        HostEnvironment.real(link)
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .filter(forbidden.negate())
                .forEach(program -> {
                    links.add(link);
                    if (hidden.test(program)) {
                        addPackageOf(program);
                    }
                });
    }

    private void addPackageOf(Path program) {
        Path folder = requireNonNull(program.getParent());
        int modules = program.toString().indexOf("/node_modules/");
        if (modules >= 0) {
            need(Path.of(program.toString().substring(0, modules), "node_modules"));
        } else if (folder.endsWith("bin")) {
            addPrograms(folder);
        } else {
            need(isAmongPrivateFiles(folder) ? program : folder);
        }
    }

    private boolean isAmongPrivateFiles(Path folder) {
        return homes.stream().anyMatch(home -> folder.equals(home) || home.equals(folder.getParent()))
                || folder.endsWith(".local/share")
                || folder.getNameCount() < 2
                || Stream.iterate(folder, above -> above != null && !homes.contains(above), Path::getParent)
                        .anyMatch(Toolchains::isCheckout);
    }

    private static boolean isCheckout(Path folder) {
        return Files.exists(folder.resolve(".git"));
    }
}
