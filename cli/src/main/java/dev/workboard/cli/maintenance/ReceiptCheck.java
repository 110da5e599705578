package dev.workboard.cli.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.terminal.ReceiptLines;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpc;
import dev.workboard.delivery.receipt.DsseEnvelope;
import dev.workboard.delivery.receipt.SigningKey;
import dev.workboard.delivery.receipt.Statement;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Checks a receipt with nothing but a public key. */
final class ReceiptCheck {
    private static final int LARGEST = 1 << 20;

    private ReceiptCheck() {}

    /** Returns what a sound receipt says. */
    static String of(@Nullable Path receipt, Path keyFile) throws IOException {
        if (receipt == null) {
            throw new CommandFailure("--key needs the file of a receipt.", null);
        }
        PublicKey key = readKey(keyFile);
        try (InputStream input = Files.newInputStream(receipt)) {
            DsseEnvelope envelope = JsonMapper.shared().readValue(input.readNBytes(LARGEST), DsseEnvelope.class);
            byte[] payload = requireNonNullElse(envelope, new DsseEnvelope("", "", List.of()))
                    .open(key);
            Statement statement = Rpc.read(JsonMapper.shared().readTree(payload), Statement.class);
            if (statement.subject().isEmpty() || Objects.isNull(statement.predicate())) {
                throw new CommandFailure(receipt + " is not a receipt.", null);
            }
            return "Verified the receipt of " + ReceiptLines.of(statement);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new CommandFailure(receipt + " is not a receipt.", e);
        } catch (GeneralSecurityException e) {
            throw new CommandFailure(receipt + " does not verify: " + e.getMessage() + ".", e);
        }
    }

    private static PublicKey readKey(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return SigningKey.publicKeyIn(new String(input.readNBytes(LARGEST), UTF_8));
        } catch (IOException e) {
            throw new CommandFailure(file + ": " + DataFolder.why(e) + ".", e);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new CommandFailure(file + " is no Ed25519 public key: " + e.getMessage() + ".", e);
        }
    }
}
