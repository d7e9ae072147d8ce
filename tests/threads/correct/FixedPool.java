void main() throws Exception {
    int[] squares = new int[4];
    ExecutorService pool = Executors.newFixedThreadPool(2);
    for (int i = 0; i < squares.length; i++) {
        int own = i;
        pool.execute(() -> squares[own] = own * own);
    }
    pool.shutdown();
    assert pool.awaitTermination(10, TimeUnit.SECONDS);
    assert Arrays.stream(squares).sum() == 14;
}
