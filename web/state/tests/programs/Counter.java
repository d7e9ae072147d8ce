int count = 0;

int next(int step) {
    return count += step;
}

static boolean isOdd(int n) {
    return n % 2 == 1;
}

void main() {
    next(2);
    isOdd(next(3));
}
