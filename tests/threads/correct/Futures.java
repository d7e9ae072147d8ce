int steps;

void main() throws Exception {
    var first = CompletableFuture.supplyAsync(() -> ++steps).thenApplyAsync(step -> step + ++steps);
    var second = CompletableFuture.supplyAsync(() -> 10);
    assert first.thenCombine(second, Integer::sum).get() == 13;
    assert steps == 2;
}
