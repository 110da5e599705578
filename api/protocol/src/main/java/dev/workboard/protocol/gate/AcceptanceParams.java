package dev.workboard.protocol.gate;

import dev.workboard.command.Command;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.gate.CreateWithAcceptance;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.card.Acceptance;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Card;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the acceptance tests of a new card. */
public final class AcceptanceParams {
    private static final Param<String> PATH = Params.text(
                    "path", 300, "From the repository's top, such as `test/login.test.js`.")
            .map(path -> {
                if (path.matches("(?is)(.*/)?(\\.{0,2}|\\.git)(/.*)?|.*[\\p{Cc}\\\\].*")) {
                    throw Refusal.invalid(
                            "acceptance",
                            "The path " + path
                                    + " is not that of a file in a repository. Give it from the top, with forward slashes.");
                }
                return path;
            });
    private static final Param<byte[]> CONTENT = Params.verbatim("contentBase64", "Up to 256 KiB.")
            .map(base64 -> {
                try {
                    return Base64.getDecoder().decode(base64);
                } catch (IllegalArgumentException e) {
                    throw Refusal.invalid(
                            "acceptance",
                            "contentBase64 must be base64 in the standard alphabet, without white space.");
                }
            });
    private static final Param<List<Args>> FILES =
            Params.objects("files", Signature.needing(PATH, CONTENT), "1 to " + Acceptance.MOST_FILES + " files.");
    private static final Param<Boolean> HIDDEN =
            Params.flag("hidden", "The worker learns only which tests failed. Default: false.");

    public static final Param<Args> ACCEPTANCE = Params.object(
            "acceptance",
            Signature.needing(FILES).and(HIDDEN),
            "Needs `operator.approvals`. Test files that the gate lays over the change for every check, and that land with it.");

    private AcceptanceParams() {}

    /** Returns the command that creates a card with the acceptance tests that the call gives, if it gives any. */
    public static Command<Card> around(CreateCard create, Invocation call) {
        Args given = call.get(ACCEPTANCE);
        if (given == null) {
            return create;
        }
        if (call.byAgent()) {
            throw new Refusal(Refusal.Reason.NOT_PERMITTED, "Only a person can set acceptance tests.");
        }
        call.caller().require(Scope.APPROVALS);
        Map<String, byte[]> files = new TreeMap<>();
        for (Args file : given.strictly().require(FILES)) {
            String path = file.require(PATH);
            if (files.keySet().stream()
                    .anyMatch(other -> (other + "/").startsWith(path + "/") || path.startsWith(other + "/"))) {
                throw Refusal.invalid(
                        "acceptance", "The path " + path + " is given twice, or both as a file and as a folder.");
            }
            files.put(path, file.require(CONTENT));
            if (files.size() > Acceptance.MOST_FILES || file.require(CONTENT).length > Attachment.MAX_BYTES) {
                throw Refusal.invalid(
                        "acceptance",
                        "A card can have " + Acceptance.MOST_FILES + " acceptance files of 256 KiB each.");
            }
        }
        if (files.isEmpty()) {
            throw Refusal.invalid("acceptance", "acceptance.files must have at least one file.");
        }
        return new CreateWithAcceptance(create, files, given.get(HIDDEN, false));
    }
}
