package dev.workboard.delivery.receipt;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.domain.Unavailable;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.FindUnlanded;
import dev.workboard.query.gate.ReadLanding;
import dev.workboard.sql.NodeCoordinator;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes receipts from the log when they are asked for. Ed25519 signs alike each time, so a receipt stays the same. */
public final class Receipts {
    private static final int COMMITS_NAMED = 1000;

    public record Unreceipted(String commit, String description) {}

    /**
     * What an audit of a branch has found.
     *
     * @param rewritten whether the commit at which the branch was first seen has left its history
     */
    public record Audit(
            String branch,
            String since,
            String tip,
            int commits,
            int withoutReceipt,
            List<Unreceipted> unreceipted,
            boolean rewritten) {}

    private final DataFolder folder;
    private final Cluster cluster;
    private final Queries queries;
    private final Repositories repositories;

    public Receipts(DataFolder folder, Cluster cluster, Queries queries, Repositories repositories) {
        this.folder = folder;
        this.cluster = cluster;
        this.queries = queries;
        this.repositories = repositories;
    }

    /** The nodes of a cluster take the key of the first one that needs it. */
    private synchronized KeyPair key() {
        Supplier<String> own = () -> folder.signingKey(SigningKey::generate);
        try {
            return SigningKey.pairIn(cluster.coordinator()
                    .map(shared -> shared.secret(NodeCoordinator.SIGNING_KEY)
                            .orElseGet(() -> shared.agreeOn(NodeCoordinator.SIGNING_KEY, own.get())))
                    .orElseGet(own));
        } catch (GeneralSecurityException e) {
            throw new Unavailable("The key in signing-key.pem cannot be used: " + e.getMessage() + ".", e);
        }
    }

    public String publicKey() {
        return SigningKey.publicPem(key().getPublic());
    }

    public DsseEnvelope of(ReadLanding.Landing landing) {
        Statement statement = Statement.of(landing);
        try {
            return DsseEnvelope.signing(Json.MAPPER.writeValueAsBytes(statement), key());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a key that was read signs", e);
        }
    }

    public Audit audit(String repository) throws IOException {
        Project project = repositories.open(repository);
        String tip = repositories.fetch(project);
        BareRepository clone = project.copy();
        String first = repositories.firstCommit(project);
        if (!clone.has(first)) {
            return new Audit(project.settings().branch(), first, tip, 0, 0, List.of(), true);
        }
        List<String> commits = clone.commitsSince(first, tip);
        List<String> strangers = queries.ask(new FindUnlanded(commits)).join();
        List<String> named = strangers.stream().limit(COMMITS_NAMED).toList();
        List<String> descriptions = clone.describe(named);
        return new Audit(
                project.settings().branch(),
                first,
                tip,
                commits.size(),
                strangers.size(),
                IntStream.range(0, named.size())
                        .mapToObj(index -> new Unreceipted(named.get(index), Text.cut(descriptions.get(index), 200)))
                        .toList(),
                !clone.isAncestor(first, tip));
    }
}
