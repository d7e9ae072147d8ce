static class Config {
    int size = 42;
}

volatile Config config;

Config config() {
    if (config == null) {
        synchronized (this) {
            if (config == null) config = new Config();
        }
    }
    return config;
}

void main() throws Exception {
    var other = CompletableFuture.supplyAsync(this::config, task -> new Thread(task).start());
    assert config().size == 42 && config() == other.get();
}
