final int[] cells = new int[2];

void work(Phaser phaser, int own) {
    for (int round = 1; round <= 2; round++) {
        cells[own] = round;
        phaser.arriveAndAwaitAdvance();
        assert cells[1 - own] == round;
        phaser.arriveAndAwaitAdvance();
    }
}

void main() throws Exception {
    var phaser = new Phaser(2);
    Thread other = Thread.ofPlatform().start(() -> work(phaser, 1));
    work(phaser, 0);
    other.join();
}
