void main() throws Exception {
    var counts = new ConcurrentHashMap<String, Integer>();
    var firsts = new ConcurrentSkipListMap<String, int[]>();
    Callable<Void> count = () -> {
        for (String word : "to be or to".split(" ")) {
            counts.merge(word, 1, Integer::sum);
            assert firsts.computeIfAbsent(word, it -> new int[] {it.length()})[0] == 2;
        }
        return null;
    };
    try (var pool = Executors.newCachedThreadPool()) {
        for (var done : pool.invokeAll(List.of(count, count))) done.get();
    }
    assert counts.equals(Map.of("to", 4, "be", 2, "or", 2));
}
