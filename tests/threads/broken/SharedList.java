// Fails: Exception
// Repair: Make `note` synchronized.
final List<String> log = new ArrayList<>();

void note(String line) {
    log.add(line);
}

void main() throws Exception {
    try (var pool = Executors.newFixedThreadPool(2)) {
        pool.execute(() -> note("a"));
        pool.execute(() -> note("b"));
    }
    assert log.size() == 2 && !log.contains(null);
}
