void main(String[] words, List<String> list, Map<String, Integer> map, Set<String> set, Scanner in) {
    words[0].length();
    list.stream().map(String::trim).toList();
    map.get("").intValue();
    set.size();
    in.nextInt();
    new StringBuilder().reverse();
    System.out.println(Math.max(1, Arrays.hashCode(words)));
}
