static class Sum extends RecursiveTask<Integer> {
    int from;
    int to;

    Sum(int from, int to) {
        this.from = from;
        this.to = to;
    }

    @Override
    protected Integer compute() {
        if (to - from == 1) return from;
        var left = new Sum(from, (from + to) / 2).fork();
        return new Sum((from + to) / 2, to).compute() + left.join();
    }
}

void main() {
    try (var pool = new ForkJoinPool(2)) {
        assert pool.invoke(new Sum(0, 5)) == 10;
    }
}
