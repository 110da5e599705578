package dev.workboard.setup.checkout;

import static java.util.Objects.requireNonNull;

import dev.workboard.client.CommandFailure;
import dev.workboard.domain.card.Attachment;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An acceptance test, as it was read from this machine.
 *
 * @param path where it goes in the repository
 * @param committed whether the checkout's last commit has it as it is
 */
public record AcceptanceFile(String path, Path source, String contentBase64, boolean committed) {
    /** Reads {@code FILE} or {@code PATH=FILE}. An argument that names a file is that file, even if it has an equals sign. */
    public static AcceptanceFile read(String argument, Path here, Predicate<Checkout> isOfBoard) {
        try {
            int sign = Files.exists(here.resolve(argument)) ? -1 : argument.indexOf('=');
            String name = argument.substring(sign + 1);
            Path given = here.resolve(name);
            if (!Files.isRegularFile(given)) {
                throw new CommandFailure(
                        "--accept needs a file, and "
                                + (Files.isDirectory(given)
                                        ? given + " is a folder."
                                        : "there is none at " + given + "."),
                        null);
            }
            Path folder = requireNonNull(given.toAbsolutePath().getParent()).toRealPath();
            Path source = folder.resolve(given.getFileName());
            Optional<Checkout> checkout = Checkout.around(folder).filter(isOfBoard);
            String path = sign >= 0
                    ? argument.substring(0, sign)
                    : checkout.flatMap(Checkout::top)
                            .map(top -> top.relativize(source).toString())
                            .orElseThrow(() -> new CommandFailure(
                                    name
                                            + " is not in a checkout of the board's repository. Say where it goes there, as in --accept tests/"
                                            + source.getFileName() + "=" + name,
                                    null));
            return new AcceptanceFile(
                    path,
                    source,
                    contentOf(source),
                    checkout.filter(own -> own.hasCommitted(source)).isPresent());
        } catch (IOException e) {
            throw new CommandFailure("Cannot read " + argument + ": " + DataFolder.why(e) + ".", e);
        } catch (InvalidPathException e) {
            throw new CommandFailure(argument + " cannot be the name of a file here.", e);
        }
    }

    private static String contentOf(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] content = input.readNBytes(Attachment.MAX_BYTES + 1);
            if (content.length > Attachment.MAX_BYTES) {
                throw new CommandFailure(
                        file + " is larger than the " + (Attachment.MAX_BYTES >> 10)
                                + " KiB that an acceptance file may take.",
                        null);
            }
            return Base64.getEncoder().encodeToString(content);
        }
    }
}
