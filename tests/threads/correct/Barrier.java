final int[] parts = new int[3];
int total;

void main() throws Exception {
    var barrier = new CyclicBarrier(3, () -> total = parts[0] + parts[1] + parts[2]);
    try (var pool = Executors.newFixedThreadPool(3)) {
        List<Future<Integer>> seen = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int own = i;
            seen.add(pool.submit(() -> {
                parts[own] = own + 1;
                barrier.await();
                return total;
            }));
        }
        for (var future : seen) assert future.get() == 6;
    }
}
