package dev.workboard.workers.isolation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A private copy of a lasting package cache, for the checks of one tree. Whatever they write is undone before the copy is used again,
 * unless that tree has become the branch's: then the lasting cache takes it over, and so learns the packages of a change that has landed.
 */
public final class CacheCopy {
    /** The locks of the lasting caches, by their folders. */
    private static final Map<Path, ReadWriteLock> LOCKS = new ConcurrentHashMap<>();

    private final String name;
    private final Path lasting;
    private final Path state;
    private final ReadWriteLock lock;

    private CacheCopy(String name, Path lasting, Path state) {
        this.name = name;
        this.lasting = lasting;
        this.state = state;
        lock = LOCKS.computeIfAbsent(lasting, folder -> new ReentrantReadWriteLock());
    }

    /**
     * Makes a copy hold what the lasting cache holds.
     *
     * @param slot tells the copies apart. Nothing may still run that was given this one before.
     * @param branchTree the tree of a commit that is on the branch
     */
    static CacheCopy open(Path caches, String name, String slot, String branchTree) throws IOException {
        Path lasting = PackageCache.named(name, caches).folder();
        Path copies = Files.createDirectories(caches.resolve("copies").resolve(lasting.getFileName()))
                .toRealPath();
        for (Path other : FolderTree.open(copies)) {
            new CacheCopy(name, lasting, other).publishIfOf(branchTree);
        }
        CacheCopy copy =
                new CacheCopy(name, lasting, Files.createDirectories(copies.resolve(PackageCache.fileName(slot))));
        copy.restore();
        return copy;
    }

    String name() {
        return name;
    }

    Path files() {
        return state.resolve("files");
    }

    private Path index() {
        return state.resolve("index");
    }

    /** This file exists only while the copy is idle, and holds what the checks of that tree have left. */
    private Path markOf(String tree) {
        return state.resolve("checked").resolve(tree);
    }

    /** Undoes all that has been written. */
    public void restore() throws IOException {
        lock.readLock().lock();
        try {
            FolderTree.remove(state.resolve("checked"));
            try {
                FolderMirror.update(lasting, files(), index());
            } catch (IOException unusable) {
                // A check can leave what cannot be removed, such as folders nested deeper than a path can name.
                Files.move(files(), Files.createTempDirectory(state, "unusable").resolve("files"));
                discardUnusable();
                FolderMirror.update(lasting, files(), index());
            }
        } finally {
            lock.readLock().unlock();
        }
    }

    private void discardUnusable() throws IOException {
        new ProcessBuilder("/bin/sh", "-c", "chmod -R u+rwX unusable*; rm -rf unusable*")
                .directory(state.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .onExit()
                .join();
    }

    /** Notes that the checks of a tree have ended, with all their processes. What they wrote lasts once that is the branch's tree. */
    public void release(String tree, String branchTree) throws IOException {
        Files.createDirectories(state.resolve("checked"));
        Files.createFile(markOf(tree));
        publishIfOf(branchTree);
    }

    private void publishIfOf(String branchTree) throws IOException {
        if (Files.exists(markOf(branchTree))) {
            lock.writeLock().lock();
            try {
                if (Files.exists(markOf(branchTree))) {
                    FolderMirror.update(files(), lasting, index());
                    Files.delete(markOf(branchTree));
                }
            } finally {
                lock.writeLock().unlock();
            }
        }
    }
}
