void main() {
    var total = new LongAdder();
    List<Integer> order = Collections.synchronizedList(new ArrayList<>());
    try (var tasks = Executors.newVirtualThreadPerTaskExecutor()) {
        for (int i = 1; i <= 3; i++) {
            int own = i;
            tasks.submit(() -> {
                Thread.sleep(own);
                total.add(own);
                return order.add(own);
            });
        }
    }
    assert total.sum() == 6 && order.size() == 3;
}
