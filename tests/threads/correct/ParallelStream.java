void main() {
    int[] cubes = new int[6];
    IntStream.range(0, cubes.length).parallel().forEach(i -> cubes[i] = i * i * i);
    assert Arrays.stream(cubes).parallel().boxed().collect(Collectors.toList()).equals(List.of(0, 1, 8, 27, 64, 125));
}
