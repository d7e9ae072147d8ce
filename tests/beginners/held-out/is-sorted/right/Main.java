import java.util.Scanner;

public class Main {
  static boolean isSorted(int[] a){
    for(int i = 0; i < a.length - 1; i++){
      if(a[i] > a[i+1]) return false;
    }
    return true;
  }

  public static void main(String[] args){
    Scanner sc = new Scanner(System.in);
    int[] a = new int[sc.nextInt()];
    for(int i = 0; i < a.length; i++) a[i] = sc.nextInt();
    System.out.println(isSorted(a) ? "YES" : "NO");
  }
}
