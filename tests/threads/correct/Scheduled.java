final List<String> log = new ArrayList<>();

void main() throws Exception {
    try (var timer = Executors.newSingleThreadScheduledExecutor()) {
        var late = timer.schedule(() -> log.add("late"), 2, TimeUnit.SECONDS);
        timer.schedule(() -> log.add("soon"), 5, TimeUnit.MILLISECONDS);
        late.get(1, TimeUnit.MINUTES);
    }
    assert log.equals(List.of("soon", "late"));
}
