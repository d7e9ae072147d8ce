volatile boolean firstWants;
volatile boolean secondWants;
volatile int turn;
int count;

void main() throws Exception {
    Thread second = Thread.ofPlatform().start(() -> {
        secondWants = true;
        turn = 1;
        while (firstWants && turn == 1) Thread.onSpinWait();
        count++;
        secondWants = false;
    });
    firstWants = true;
    turn = 2;
    while (secondWants && turn == 2) Thread.onSpinWait();
    count++;
    firstWants = false;
    second.join();
    assert count == 2;
}
